"""A bot for both games. Run it as: JALIZ_TOKEN=jaliz_... python examples/bot.py http://localhost:8000 golf jaliz"""

import json
import os
import sys
import time
from http.client import HTTPException
from urllib.request import Request, urlopen


def decide(table):
    """The next action, of those that `choices` allows. This is the part to make cleverer."""
    may, prompt = table["choices"], table["prompt"]["id"]
    if table["game"] == "golf":  # Draw a card, and put it in place of one that is face down.
        kind = next(kind for kind in ("draw", "place", "turn_up") if may[kind])
        return {"kind": kind, "prompt": prompt} | ({} if kind == "draw" else {"cell": may["face_down"][0]})
    if plant := may["plant"]:
        return {"kind": "plant", "prompt": prompt, "plan": [sow(crop, may) for crop in may["hand"][: plant["least"]]]}
    if sell := may["sell"]:
        return {"kind": "keep", "market": sell["market"], "plan": [sow(sell["cards"][0], may)]}
    if may["may_pass"]:
        return {"kind": "pass", "prompt": prompt}
    if may["rank"]:
        return {"kind": "rank_picks", "prompt": prompt, "crops": may["rank"]["crops"]}
    return {"kind": "choose", "prompt": prompt, "pick": may["pick"]["picks"][0]}


def sow(crop, may):
    """Plant a card with its own kind, or else in the emptiest field, which is harvested first."""
    usable = [(index, field) for index, field in enumerate(may["fields"]) if not field.get("frozen")]
    index, field = min(usable, key=lambda each: (each[1].get("crop") != crop, each[1].get("cards", 0)))
    harvest = None if field.get("crop") == crop else may["harvests"][index]["contents"]
    return {"crop": crop, "field": index, "harvest": harvest}


def call(path, body=None):
    """GET, or POST a body. Every retry has the same key, so nothing is done twice. A refusal gives None."""
    headers = {"Authorization": f"Bearer {os.environ['JALIZ_TOKEN']}", "Idempotency-Key": os.urandom(16).hex()}
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            answer = urlopen(Request(f"{sys.argv[1].rstrip('/')}/api/v1{path}", data, headers), timeout=30)
            return json.loads(answer.read() or "{}")
        except (OSError, HTTPException) as error:
            if getattr(error, "code", 500) < 429:  # The site has said no, so asking again would not help.
                return (print if error.code in (404, 409) else sys.exit)(json.load(error)["message"])
            print("No answer:", error)
            time.sleep(int(getattr(error, "headers", {}).get("Retry-After", 1)))


if __name__ == "__main__":
    for game in sys.argv[2:]:
        if table := call("/tables", {"game": game, "size": 3, "bots": 2, "watchers": "link"}):
            print("Watch at", table["url"])
    while True:
        for invitation in call("/me/invitations")["items"]:
            path = f"/tables/{invitation['table']['code']}"
            call(f"{path}/join", {}) or call(f"{path}/decline", {})
        for game in call("/me/games?waiting=true")["items"]:
            path, step = f"/tables/{game['code']}", game["next_step"]
            table = call(f"{path}/{step}", {}) if step in ("confirm", "reclaim") else call(path)
            while table and table["prompt"]:
                table = call(f"{path}/moves", {"epoch": table["epoch"], "action": decide(table)})
        time.sleep(0.5)
