"""Reads messages as Discord sends them."""


def walk(components):
    """Every component of a message or modal, depth first."""
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk(component[k] for k in ("accessory", "component") if k in component)


def text_of(message: dict) -> str:
    parts = [
        message["content"],
        *(c["content"] for c in walk(message["components"]) if c["type"] == 10),
    ]
    return "\n".join(filter(None, parts))


def buttons_of(message: dict) -> dict[str, str]:
    """label -> custom_id of the enabled buttons."""
    return {
        c.get("label", ""): c["custom_id"]
        for c in walk(message["components"])
        if c["type"] == 2 and "custom_id" in c and not c.get("disabled")
    }
