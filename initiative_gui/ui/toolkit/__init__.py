"""Theme, icons, painting, prompts, file dialogs and small widgets."""
