"""The wire formats of four model APIs: what each sends for a reply, and which requests each refuses.

`events` yields a stream's objects and `whole` gives the same reply unstreamed. `fault` names what is wrong with a
request, in the service's own words where a client depends on them.
"""

import hashlib
import json


def seal(*values):
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


def pieces(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


class Wire:
    content_type = "text/event-stream"
    last_line = b""

    def __init__(self, body, number):
        self.body, self.number = body, number

    def calls(self, reply):
        return [
            (f"call_{self.number}_{place}", name, arguments if isinstance(arguments, str) else json.dumps(arguments))
            for place, (name, arguments) in enumerate(reply.calls)
        ]

    def frame(self, event):
        return f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode()

    def error(self, message):
        return {"error": {"message": message, "type": "invalid_request_error", "param": None, "code": None}}


class OpenAIChat(Wire):
    last_line = b"data: [DONE]\n\n"

    def frame(self, event):
        return f"data: {json.dumps(event)}\n\n".encode()

    def overlong(self, tokens, window):
        return f"This model's maximum context length is {window} tokens. However, your messages resulted in {tokens}."

    def fault(self):
        default = "medium" if self.body["model"].startswith(("gpt-5.6", "gpt-6")) else "none"
        reasons = self.body["model"].startswith("gpt-") and self.body.get("reasoning_effort", default) != "none"
        if reasons and self.body.get("tools"):
            return "Function tools with reasoning are not supported in /v1/chat/completions. Use /v1/responses."
        waiting = set()
        for message in [*self.body["messages"], {"role": "end"}]:
            if message["role"] == "tool":
                if message["tool_call_id"] not in waiting:
                    return "Messages with role 'tool' must be a response to a preceding message with 'tool_calls'."
                waiting.remove(message["tool_call_id"])
            elif waiting:
                return f"An assistant message with 'tool_calls' must be followed by tool messages: {sorted(waiting)}"
            else:
                waiting = {call["id"] for call in message.get("tool_calls") or []}
        return None

    def envelope(self, kind, **fields):
        return {"id": f"chatcmpl-{self.number}", "object": kind, "created": 1, "model": self.body["model"], **fields}

    def usage(self, reply):
        return {
            "prompt_tokens": reply.prompt_tokens,
            "completion_tokens": reply.completion_tokens,
            "total_tokens": reply.prompt_tokens + reply.completion_tokens,
            "prompt_tokens_details": {"cached_tokens": reply.cached_tokens},
            "completion_tokens_details": {"reasoning_tokens": reply.reasoning_tokens},
        }

    def finish(self, reply):
        return reply.finish or ("tool_calls" if reply.calls else "stop")

    def events(self, reply):
        def chunk(finish=None, **delta):
            choice = {"index": 0, "delta": delta, "finish_reason": finish}
            return self.envelope("chat.completion.chunk", choices=[choice])

        yield chunk(role="assistant", content="")
        yield from (chunk(reasoning_content=piece) for piece in pieces(reply.thinking, reply.piece))
        yield from (chunk(content=piece) for piece in pieces(reply.text, reply.piece))
        for index, (id, name, arguments) in enumerate(self.calls(reply)):
            function = {"name": name, "arguments": ""}
            yield chunk(tool_calls=[{"index": index, "id": id, "type": "function", "function": function}])
            for piece in pieces(arguments, reply.piece):
                yield chunk(tool_calls=[{"index": index, "function": {"arguments": piece}}])
        yield chunk(self.finish(reply))
        if reply.report_usage and self.body.get("stream_options", {}).get("include_usage"):
            yield self.envelope("chat.completion.chunk", choices=[], usage=self.usage(reply))

    def whole(self, reply):
        calls = [
            {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}
            for id, name, arguments in self.calls(reply)
        ]
        message = {"role": "assistant", "content": reply.text, "tool_calls": calls or None}
        message |= {"reasoning_content": reply.thinking} if reply.thinking else {}
        choice = {"index": 0, "message": message, "finish_reason": self.finish(reply)}
        return self.envelope("chat.completion", choices=[choice], usage=self.usage(reply))


class OpenAIResponses(Wire):
    def overlong(self, tokens, window):
        return "Your input exceeds the context window of this model. Please adjust your input and try again."

    def fault(self):
        items = self.body["input"] if isinstance(self.body["input"], list) else []
        called, answered = (
            {item["call_id"] for item in items if item.get("type") == kind}
            for kind in ("function_call", "function_call_output")
        )
        if called - answered:
            return f"No tool output found for function call {min(called - answered)}."
        if answered - called:
            return f"No tool call found for function call output with call_id {min(answered - called)}."
        for item in items:
            if item.get("type") == "reasoning" and item.get("encrypted_content") != seal(item.get("id")):
                return f"The encrypted content for item {item.get('id')} could not be verified."
        return None

    def output(self, reply):
        if reply.thinking:
            id = f"rs_{self.number}"
            sealed = seal(id) if "reasoning.encrypted_content" in self.body.get("include", []) else None
            summary = [{"type": "summary_text", "text": reply.thinking}]
            yield {"type": "reasoning", "id": id, "summary": summary, "encrypted_content": sealed}
        if reply.text or not reply.calls:
            content = [{"type": "output_text", "text": reply.text, "annotations": []}]
            yield {"type": "message", "id": f"msg_{self.number}", "role": "assistant", "content": content}
        for id, name, arguments in self.calls(reply):
            yield {"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": name, "arguments": arguments}

    def whole(self, reply):
        usage = {
            "input_tokens": reply.prompt_tokens,
            "output_tokens": reply.completion_tokens,
            "total_tokens": reply.prompt_tokens + reply.completion_tokens,
            "input_tokens_details": {"cached_tokens": reply.cached_tokens},
            "output_tokens_details": {"reasoning_tokens": reply.reasoning_tokens},
        }
        head = {"id": f"resp_{self.number}", "object": "response", "created_at": 1, "model": self.body["model"]}
        output = [item | {"status": "completed"} for item in self.output(reply)]
        return head | {"status": "completed", "output": output, "usage": usage}

    def events(self, reply):
        whole = self.whole(reply)
        yield {"type": "response.created", "response": whole | {"status": "in_progress", "output": [], "usage": None}}
        for index, item in enumerate(whole["output"]):
            kind, text, empty, place = {
                "reasoning": ("reasoning_summary_text", reply.thinking, {"summary": []}, {"summary_index": 0}),
                "message": ("output_text", reply.text, {"content": []}, {"content_index": 0}),
                "function_call": ("function_call_arguments", item.get("arguments"), {"arguments": ""}, {}),
            }[item["type"]]
            at = {"output_index": index}
            yield {"type": "response.output_item.added", **at, "item": item | empty | {"status": "in_progress"}}
            for piece in pieces(text, reply.piece):
                yield {"type": f"response.{kind}.delta", **at, **place, "item_id": item["id"], "delta": piece}
            yield {"type": "response.output_item.done", **at, "item": item}
        yield {"type": "response.completed", "response": whole}


class AnthropicMessages(Wire):
    def error(self, message):
        return {"type": "error", "error": {"type": "invalid_request_error", "message": message}}

    def overlong(self, tokens, window):
        return f"prompt is too long: {tokens} tokens > {window} maximum"

    @staticmethod
    def blocks(content):
        """Content in one form, without the cache marks, which may move."""
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content or []
        return [{key: value for key, value in block.items() if key != "cache_control"} for block in blocks]

    def signature(self, thinking, earlier):
        """A thinking block is bound to its text, the system prompt, the tools and every message before it."""
        messages = [(message["role"], self.blocks(message["content"])) for message in earlier]
        return seal(thinking, self.blocks(self.body.get("system")), self.blocks(self.body.get("tools")), messages)

    def fault(self):
        messages, waiting = self.body["messages"], set()
        if json.dumps(self.body).count('"cache_control"') > 4:
            return "A maximum of 4 blocks with cache_control may be provided."
        for place, message in enumerate([*messages, {"content": []}]):
            blocks = self.blocks(message["content"])
            if {block["tool_use_id"] for block in blocks if block["type"] == "tool_result"} != waiting:
                return f"messages.{place}: `tool_use` ids were found without `tool_result` blocks immediately after"
            waiting = {block["id"] for block in blocks if block["type"] == "tool_use"}
            for block in blocks:
                if block["type"] == "text" and not block["text"].strip():
                    return "messages: text content blocks must be non-empty"
                if block["type"] == "tool_use" and not isinstance(block["input"], dict):
                    return f"messages.{place}: tool_use.input: Input should be a valid dictionary"
                signed = block["type"] == "thinking" and self.signature(block["thinking"], messages[:place])
                if signed and block.get("signature") != signed:
                    return f"messages.{place}: Invalid `signature` in `thinking` block"
        return None

    def content(self, reply):
        if reply.thinking:
            signature = self.signature(reply.thinking, self.body["messages"])
            yield {"type": "thinking", "thinking": reply.thinking, "signature": signature}
        if reply.text:
            yield {"type": "text", "text": reply.text}
        for id, name, arguments in self.calls(reply):
            yield {"type": "tool_use", "id": id, "name": name, "input": json.loads(arguments)}

    def whole(self, reply):
        usage = {
            "input_tokens": reply.prompt_tokens - reply.cached_tokens - reply.cache_write_tokens,
            "cache_read_input_tokens": reply.cached_tokens,
            "cache_creation_input_tokens": reply.cache_write_tokens,
            "output_tokens": reply.completion_tokens,
        }
        head = {"id": f"msg_{self.number}", "type": "message", "role": "assistant", "model": self.body["model"]}
        stop = reply.finish or ("tool_use" if reply.calls else "end_turn")
        return head | {"content": list(self.content(reply)), "stop_reason": stop, "usage": usage}

    def events(self, reply):
        whole = self.whole(reply)
        begun = {"content": [], "stop_reason": None, "usage": whole["usage"] | {"output_tokens": 1}}
        yield {"type": "message_start", "message": whole | begun}
        for index, block in enumerate(whole["content"]):
            kind, field, text, empty = {
                "thinking": ("thinking_delta", "thinking", reply.thinking, {"thinking": "", "signature": ""}),
                "text": ("text_delta", "text", reply.text, {"text": ""}),
                "tool_use": ("input_json_delta", "partial_json", json.dumps(block.get("input")), {"input": {}}),
            }[block["type"]]
            deltas = [{"type": kind, field: piece} for piece in pieces(text, reply.piece)]
            if "signature" in block:
                deltas.append({"type": "signature_delta", "signature": block["signature"]})
            yield {"type": "content_block_start", "index": index, "content_block": block | empty}
            yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
            yield {"type": "content_block_stop", "index": index}
        usage = {"output_tokens": reply.completion_tokens}
        yield {"type": "message_delta", "delta": {"stop_reason": whole["stop_reason"]}, "usage": usage}
        yield {"type": "message_stop"}


class OllamaChat(Wire):
    content_type = "application/x-ndjson"

    def frame(self, event):
        return f"{json.dumps(event)}\n".encode()

    def error(self, message):
        return {"error": message}

    def overlong(self, tokens, window):
        # Unless told not to, Ollama drops the oldest messages and answers.
        return "the input is longer than the context length" if self.body.get("truncate") is False else None

    def fault(self):
        return None

    def line(self, **message):
        message = {"role": "assistant", "content": "", **message}
        return {"model": self.body["model"], "created_at": "2027-01-01T00:00:00Z", "message": message, "done": False}

    def tool_calls(self, reply):
        return [{"function": {"name": name, "arguments": json.loads(text)}} for _, name, text in self.calls(reply)]

    def ending(self, reply):
        counts = {"prompt_eval_count": reply.prompt_tokens, "eval_count": reply.completion_tokens}
        return {"done": True, "done_reason": reply.finish or "stop", **counts}

    def events(self, reply):
        yield from (self.line(thinking=piece) for piece in pieces(reply.thinking, reply.piece))
        yield from (self.line(content=piece) for piece in pieces(reply.text, reply.piece))
        yield from (self.line(tool_calls=[call]) for call in self.tool_calls(reply))
        yield self.line() | self.ending(reply)

    def whole(self, reply):
        extra = {"thinking": reply.thinking, "tool_calls": self.tool_calls(reply)}
        return self.line(content=reply.text, **{key: value for key, value in extra.items() if value}) | self.ending(
            reply
        )


WIRES = {
    "/v1/chat/completions": OpenAIChat,
    "/v1/responses": OpenAIResponses,
    "/v1/messages": AnthropicMessages,
    "/api/chat": OllamaChat,
}
