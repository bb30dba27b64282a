"""A live widget dies with its kernel, so a saved notebook keeps the lab's picture instead."""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Drop the link to a live widget from each output that is marked as having a saved picture.

    Other widgets are left as they are, since this hook runs on every notebook of its server.
    """
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).pop("evalkit_picture", False):
                output["data"].pop(WIDGET, None)


def before_save(model: dict[str, Any], **kwargs: Any) -> None:
    """Jupyter's `pre_save_hook`. Without it, a reopened lab says "model not found"."""
    if model.get("type") == "notebook" and model.get("content"):
        keep_pictures(model["content"])
