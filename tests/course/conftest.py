import pytest

from evalkit.cli import main


@pytest.fixture
def say(capsys):
    """Run a command that must succeed, and give what it printed."""

    def run(*words):
        capsys.readouterr()
        assert main([str(word) for word in words]) == 0
        return capsys.readouterr().out

    return run
