def test_ingest_search_and_sources(sb, write_notes):
    folder = write_notes(
        {"plan.md": "# Plan\n\nIntro.\n\n## Next steps\n\nShip [b]it\x1b[2J in spring.", "b.md": "Other"}
    )
    assert "2 notes indexed" in sb("ingest", folder, "--no-embed").out
    first, nothing = sb("search", "-", "--mode", "keyword", stdin="spring\n\n").lines
    place = {key: first["results"][0][key] for key in ("path", "anchor", "line", "end_line")}
    assert place == {"path": "notes/plan.md", "anchor": "notes/plan.md#next-steps", "line": 5, "end_line": 7}
    assert nothing["results"] == []
    assert "Ship [b]it␛[2J in spring." in sb("search", "spring").out
    assert "3 of 3" in sb("context", "status").out
    assert "ready" in sb("sources").out
    assert "Did you mean notes?" in sb("sources", "remove", "note", code=1).err
    assert sb("sources", "remove", folder, "--json").json["sources"][0]["sample"]


def test_a_wrong_filter_is_wrong_usage(sb):
    assert "not a date" in sb("search", "x", "--since", "soonish", code=2).err
    assert "KEY=VALUE" in sb("search", "x", "--where", "status", code=2).err
