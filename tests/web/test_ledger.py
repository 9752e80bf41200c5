"""The ledger's routes, and the histories that they keep."""

import pytest

CHAPTER = "/ui/games/worlds/ledger/chapter"


@pytest.fixture
def party(gm):
    sheets = [{"name": "Ann", "budget": 100}, {"name": "Bo", "budget": 0}]
    kept = gm.post("/ui/characters", json={"game": "worlds", "sheets": sheets}).json()
    return [{"id": one["id"], "version": 1} for one in kept["characters"]]


def earned(gm):
    return [one["sheet"].get("earned") for one in gm.get("/ui/characters").json()["characters"]]


def history(gm, member):
    return gm.get(f"/ui/characters/{member['id']}/history").json()["history"]


def test_a_chapter_is_shown_then_applied_once(gm, party):
    posting = {"party": party, "values": {"goals": 1}, "note": "The mill"}
    assert gm.post(CHAPTER, json=posting).json()["changes"][1]["what"].startswith("+50 ")
    assert earned(gm) == [None, None]
    statuses = [gm.post(CHAPTER, json=posting | {"apply": True}).status_code for _ in range(2)]
    assert (statuses, earned(gm)) == ([200, 409], [50, 50])
    (past,) = history(gm, party[0])
    assert past["why"].startswith("The mill: goals: 1 (+100)")


def test_one_stale_character_stops_the_whole_party(gm, party):
    gm.put(f"/ui/characters/{party[1]['id']}", json={"version": 1, "sheet": {"name": "Bob"}})
    refused = gm.post(CHAPTER, json={"party": party, "values": {"goals": 1}, "apply": True})
    assert (refused.status_code, earned(gm), history(gm, party[0])) == (409, [None, None], [])


def test_edits_and_awards_are_undone_latest_first(gm, party):
    ann = party[0]
    address = f"/ui/characters/{ann['id']}"
    gm.post(CHAPTER, json={"party": [ann], "values": {"goals": 1}, "apply": True})
    awarded = gm.get(address).json()["sheet"]
    gm.put(address, json={"version": 2, "sheet": awarded | {"skills": ["Arcana"]}})
    for version, sheet in ((3, awarded), (4, {"name": "Ann", "budget": 100})):
        gm.post("/ui/ledger/undo", json={"party": [ann | {"version": version}]}).raise_for_status()
        assert gm.get(address).json()["sheet"] == sheet
    assert [past["undone"] for past in history(gm, ann)] == [True, True]
    spent = gm.post("/ui/ledger/undo", json={"party": [ann | {"version": 5}]})
    assert spent.json()["detail"] == "Ann has nothing to undo."


def test_a_bad_value_is_placed_on_its_character(gm, party):
    party[1]["own"] = {"rescues": "x"}
    (problem,) = gm.post(CHAPTER, json={"party": party}).json()["problems"]
    assert problem["path"] == ["own", party[1]["id"], "rescues"]


def test_a_fighter_under_another_name_is_carried_back(gm, party):
    sides = {"Us": [{"name": "Annie", "status": {"health": 2}}], "Them": [{"use": "Bear"}]}
    fight = gm.post("/api/v1/fights", json={"game": "worlds", "sides": sides}).json()["id"]
    address = f"/ui/fights/{fight}/carry-back"
    assert "Annie" in gm.post(address, json={"party": party[:1]}).json()["detail"]
    gm.post(address, json={"party": [party[0] | {"own": {"fighter": "Annie"}}], "apply": True})
    assert history(gm, party[0])[0]["changed"] == {"wounds": [None, 20]}


def test_a_game_without_a_ledger_has_no_page(gm):
    assert [gm.get(f"/ledger/{game}").status_code for game in ("worlds", "snowballs")] == [200, 404]
