"""`make icons`: write the style sheet with the cards' icons. It is committed, since the server runs without npm."""

import json
from urllib.parse import quote

from app.fetch import NODE_MODULES, fetch_node_modules
from assistant.web.templating import STATIC

CREDIT = """\
Icons made by Lorc, Delapouite and the other contributors to https://game-icons.net, where each is found by its name.
They are under the licence Creative Commons Attribution 3.0: https://creativecommons.org/licenses/by/3.0/
Their shapes are unchanged, and they are shown in other colours."""

FOR_ANY = {"suspect": "chess-pawn", "weapon": "human-target", "room": "doorway"}
"""For a card of one's own."""
BY_KEY = {
    "knife": "plain-dagger",
    "candlestick": "candle-holder",
    "revolver": "revolver",
    "rope": "lasso",
    "pipe": "lead-pipe",
    "wrench": "spanner",
    "horseshoe": "horseshoe",
    "poison": "poison-bottle",
    "bat": "baseball-bat",
    "axe": "fire-axe",
    "dumbbell": "weight",
    "trophy trophy-room": "trophy-cup",
    "kitchen": "cooking-pot",
    "ballroom": "grand-piano",
    "conservatory": "flower-pot",
    "dining": "knife-fork",
    "billiard": "eight-ball",
    "library": "bookshelf",
    "lounge living-room": "sofa",
    "hall": "door",
    "study office": "desk-lamp",
    "bathroom spa": "bathtub",
    "bedroom": "bed",
    "courtyard": "gate",
    "game-room": "console-controller",
    "garage": "home-garage",
    "carriage-house": "stable",
    "drawing-room": "armchair",
    "gazebo patio": "umbrella",
    "fountain": "water-fountain",
    "studio": "easel",
    "theatre": "theater-curtains",
    "observatory": "observatory",
    "guest-house": "house",
    "cluedo": "magnifying-glass",
    "wizard": "pointy-hat",
}


def style_sheet() -> str:
    icons = json.loads((NODE_MODULES / "@iconify-json" / "game-icons" / "icons.json").read_bytes())["icons"]

    def rule(selector: str, name: str) -> str:
        drawing = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 512 512'>{icons[name]['body']}</svg>"
        escaped = quote(drawing.replace('"', "'"), safe=" '=:/,")
        return f'/* {name} */ {selector} {{ --icon: url("data:image/svg+xml,{escaped}"); }}'

    rules = [rule(f":where(.{kind})", name) for kind, name in FOR_ANY.items()]
    rules += [rule(", ".join(f'[data-card="{key}"]' for key in keys.split()), name) for keys, name in BY_KEY.items()]
    return "\n".join([f"/* Written by `make icons`.\n{CREDIT} */", *rules, ""])


if __name__ == "__main__":
    fetch_node_modules()
    (STATIC / "cards.css").write_text(style_sheet(), encoding="utf-8")
