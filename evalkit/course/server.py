"""What the course adds to Jupyter's server, beside the user's own save hook and settings."""

import os
from typing import Any

from evalkit.course.saving import before_save
from evalkit.course.start import FRONTEND


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_save)
    settings = server.web_app.settings
    settings.setdefault("websocket_max_message_size", 500 * 2**20)  # Lesson 16 takes a file.
    if os.environ.get("EVALKIT_PROJECTOR"):
        settings["static_custom_path"].insert(0, str(FRONTEND / "projector"))
