from types import SimpleNamespace

import pytest

from nimlib.checking import commands


@pytest.mark.parametrize("typed", ["./answer", "answer", "./answer.exe"])
def test_on_windows_a_program_is_found_without_its_ending(tmp_path, monkeypatch, typed):
    (tmp_path / "answer.exe").touch(mode=0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(commands, "sys", SimpleNamespace(platform="win32"))
    program, *rest = commands.Command.of(f"{typed} 7", seconds=1).words
    assert (tmp_path / "answer.exe").samefile(program) and rest == ["7"]
