"""The sample notes, shipped as `sbtui.vault`."""
