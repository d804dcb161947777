"""Style sheets, shipped as `sbtui.styles`."""
