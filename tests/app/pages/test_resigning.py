"""How a table shows a seat that was given up."""

from tests.support.api import finish


def test_a_resigned_seat_keeps_its_name_and_the_result_says_why_it_is_last(client, ana, ben, work):
    match = ben.join(ana.create(seats=["me", "open", "bot:easy"], options={"fleet": [1, 1, 0]}))
    ana.at_table(match, "resign").ok()
    assert finish(match, [ben], work)["seats"][0]["bot"]
    page = client.get(f"/matches/{match['id']}").text
    assert '<bdi data-name-of="0">Ana</bdi>' in page
    assert "A seat that was given up ranks last" in page
