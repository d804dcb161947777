"""Work that goes on without the user: background sessions, automations, workforces and drafts."""
