"""Built-in profiles, shipped as `sbtui.ops`."""
