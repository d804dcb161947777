# Sourced by `ops/test --real`, after ops/env.sh. The speech models are fetched by the tests, as they are for users.
ensure_env voice
