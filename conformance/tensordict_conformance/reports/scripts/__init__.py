"""Scripts that repeat one failure, and need only torch and the backend."""

from .compose import SCRIPTS, save_scripts, script_for

__all__ = ["SCRIPTS", "save_scripts", "script_for"]
