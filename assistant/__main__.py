from assistant.cli.main import assistant

assistant()
