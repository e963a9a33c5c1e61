"""All that somebody can get out of a match."""

import json
import re


def all_that_is_received(client, caller, match, since=1):
    """Every answer, page and header, at every point of the match, less ids and times."""
    here, seen = f"/matches/{match['id']}", caller.see(match)
    token = {"Authorization": f"Bearer {caller.token}"} if caller.token else {}
    client.get(here, headers=token)  # a player's first look has the offer of a lesson
    queries = [f"?at={seq}" for seq in range(since, seen["seq"] + 1)]
    answers = [caller.get(here + query) for query in [*queries, "/events", "/moments", "/export", "?as=all", "?as=0"]]
    for prompt in seen["prompts"]:
        for action in (prompt["default"], prompt["default"] | {"type": "nonsense"}):
            answers.append(caller.post(f"{here}/previews", {"prompt": prompt["id"], "action": action}))
        answers.append(caller.move(match, prompt=prompt | {"id": f"p1s{prompt['seat']}"}))
    received = [(answer.status, sorted(answer.headers.keys()), answer.body.decode()) for answer in answers]
    received += [client.get(here + query, headers=token).text for query in queries]
    received += [client.get(f"{here}?have=&after={since}", headers=token).text]
    with client.get(f"/api/v1{here}/stream", headers=token) as stream:
        received += [next(stream.response).decode() for _ in range(seen["seq"] + 1)]
    text = json.dumps(received).replace(match["id"], "ID")
    return re.sub(
        r"\d{4}-\d\d-\d\dT[\d:.]+Z|[\w-]{40,}\.[\w-]+\.[\w-]+|join/\w+|hash\W+\w+|\w+\\\": ?\\\"[0-9a-f]{10}\b",
        "",
        text,
    )
