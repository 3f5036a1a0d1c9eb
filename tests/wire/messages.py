"""Reads messages as Discord sends them."""


def walk(components):
    """Every component of a message or modal, depth first."""
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk(component[k] for k in ("accessory", "component") if k in component)


def name_of(label: str) -> str:
    """A button's label as the tests name it. Bet again is known without its amount."""
    return "Bet again" if label.startswith("Bet again ") else label


def text_of(message: dict) -> str:
    parts = [
        message["content"],
        *(c["content"] for c in walk(message["components"]) if c["type"] == 10),
    ]
    return "\n".join(filter(None, parts))


def buttons_of(message: dict) -> dict[str, str]:
    """label -> custom_id of the enabled buttons."""
    return {
        name_of(c.get("label", "")): c["custom_id"]
        for c in walk(message["components"])
        if c["type"] == 2 and "custom_id" in c and not c.get("disabled")
    }
