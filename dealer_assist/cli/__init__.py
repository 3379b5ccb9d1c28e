"""The `dealer-assist` command."""

from importlib import import_module
from keyword import iskeyword
from typing import Any

import click

from dealer_assist.errors import RefusalError

# Each command lives in the module of its name and is imported when used, so that `settle`
# does not wait for NumPy or Flask.
_COMMANDS = (
    "advise",
    "backup",
    "demo",
    "edge",
    "export",
    "house-way",
    "import",
    "init",
    "key",
    "lift-lockout",
    "migrate",
    "read-cards",
    "rebuild",
    "receipt",
    "record-gap",
    "replace-key",
    "report",
    "reset-password",
    "restore",
    "serve",
    "settle",
    "staff",
    "verify",
)


class _UnusableInputError(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        name = cmd_name.replace("-", "_") + ("_" if iskeyword(cmd_name) else "")
        command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RefusalError as refusal:
            raise _UnusableInputError(refusal.message) from None
        except (UnicodeEncodeError, UnicodeDecodeError) as error:
            # The text itself is never shown, since it may be a password.
            message = (
                f"something that was typed or given cannot be written as {error.encoding}; "
                "set the terminal to UTF-8, and type it again"
            )
            raise _UnusableInputError(message) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise _UnusableInputError(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="dealer-assist")
def main() -> None:
    """Deal, record and audit Brag and Bragge tables."""
