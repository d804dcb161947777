"""The Workforces pane. `board` lays it out, `reviewing` and `pane` add its keys, and `wizard` writes a spec."""
