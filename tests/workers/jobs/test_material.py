from tests.support.decks import foreign_deck
from tests.support.revising import finishes
from workers.jobs.material import earlier_materials, gather_whole
from workers.revision.refresh import stage
from workers.sources.evidence import Evidence

ORDERS = "Shop,Bikes\n" + "Leeds,2\nYork,3\n" * 400


def test_a_later_job_has_its_message_its_files_and_the_threads_earlier_material(model, desk, monkeypatch):
    model.script("Reading", *[{"wants": "refresh"}] * 2)
    model.script("finish", finishes(untouched="rest"))
    desk.say("new numbers", {"deck.pptx": foreign_deck(), "may.csv": ORDERS.encode()})
    seen = []

    def look(context):
        material = gather_whole(context, context.attachments)
        evidence = Evidence([*earlier_materials(context), material], load=context.load)
        totals = evidence.query("SELECT sum(Bikes) FROM t1 UNION ALL SELECT sum(Bikes) FROM t2").rows
        seen.extend([[piece.source for piece in evidence.material], totals, material.remarks])
        return []

    monkeypatch.setattr(stage, "_spreadsheets", look)
    desk.say("and again, as we sold 12 more", {"june.csv": f"{ORDERS}York,12".encode()})
    assert seen == [["may.csv", "your message", "june.csv"], [[2000], [2012]], []]
