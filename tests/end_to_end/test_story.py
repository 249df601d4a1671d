"""The whole story, through the real processes, Bolt and the Slack SDK."""

import json
import signal
import threading
from collections import Counter
from datetime import timedelta

import pytest
import redis
from sqlalchemy import select

from core.database import Database
from core.settings import Settings
from core.tables import Job, Schedule, now
from tests.support.decks import changed_parts, titles
from tests.support.desk import WITH_NOTES
from tests.support.fake_slack import BOT, shown
from tests.support.loopback import Hangup, eventually
from tests.support.plain_answers import assigned
from tests.support.processes import procfile

REVISION = "change the title of slide 3 to Europe leads"


@pytest.fixture
def scaled_out(deployment, redis_url, postgres_url):
    deployment.settings |= {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url, "DECKMATE_LEASE_SECONDS": "2"}
    assert deployment.start(procfile("release")).wait() == 0
    deployment.start(procfile("scheduler"))
    return deployment


def ask_for_a_deck(slack):
    return slack.say(f"<@{BOT}> a deck from my notes", files=[slack.attach("notes.md", WITH_NOTES["notes.md"])])


def play_the_story(slack):
    thread = ask_for_a_deck(slack)
    slack.wait_for_text(thread, "Here is")
    slack.say("<@U3> lunch?", user="U2", thread=thread)
    slack.say(REVISION, thread=thread)
    summary = slack.wait_for_text(thread, "Europe leads")
    eventually(lambda: not slack.reactions)

    first, second = slack.decks(thread)
    assert [first["name"][-8:], second["name"][-8:]] == ["-v1.pptx", "-v2.pptx"]
    assert changed_parts(first["data"], second["data"]) == ["ppt/slides/slide3.xml"]
    assert titles(second["data"])[2] == "Europe leads"
    assert summary.startswith(f"Slide 3: title “{titles(first['data'])[2]}” → “Europe leads”")
    assert len(slack.thread(thread)) == 4, "two posts for each version"
    assert len(slack.downloads) == 1
    return thread


def test_embedded_in_socket_mode_with_no_model(deployment, slack):
    deployment.forks = False
    deployment.settings["DECKMATE_PREVIEWS"] = "approximate"
    process = deployment.start("serve")
    thread = play_the_story(slack)
    eventually(lambda: slack.shared(thread, "-v2-3-approximate.png"))

    slack.ask_to_reconnect()
    slack.say("undo", thread=thread)
    slack.wait_for_text(thread, "Undone")
    assert slack.decks(thread)[2]["data"] == slack.decks(thread)[0]["data"]
    process.terminate()
    assert process.wait() == 0


def test_separate_processes_over_http_with_a_model(scaled_out, slack, model):
    scaled_out.use_http()
    processes = [scaled_out.start(procfile(name)) for name in ("worker", "worker", "web")]

    def outline_once_progress_shows(request):
        eventually(lambda: any("planning the story" in shown(message) for message in slack.messages))
        return model.usual(request)

    model.script("submit_outline", outline_once_progress_shows)
    play_the_story(slack)

    assert len(model.requests) == 6
    for process in processes:
        process.terminate()
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert not [words for words in ("Europe", "Tidewater", "my notes", "xoxb") if words in scaled_out.log]


def assert_nothing_repeated(slack, model, thread, decks):
    assert len(slack.decks(thread)) == decks
    assert eventually(lambda: len(slack.texts(thread)) == decks), "the progress message becomes the summary"
    assert max(Counter(map(json.dumps, model.requests)).values()) == 1


def test_a_worker_killed_in_every_stage(scaled_out, slack, model):
    scaled_out.start(procfile("web"))
    thread = ask_for_a_deck(slack)
    for stage in ("init", "requirement", "search", "template", "outline", "schema", "render", "review"):
        assert scaled_out.start_doomed("worker", stage).wait() == -signal.SIGKILL
    assert not slack.decks(thread)

    slack.say("slide 3 could have a snappier heading", thread=thread)
    for stage in ("plan", "act"):
        assert scaled_out.start_doomed("worker", stage).wait() == -signal.SIGKILL
    scaled_out.start("worker")

    slack.wait_for_text(thread, "Snappier")
    assert len(model.requests) == 8
    assert_nothing_repeated(slack, model, thread, decks=2)


@pytest.mark.parametrize("method", ["upload", "files.completeUploadExternal"])
def test_killed_while_posting_the_deck(deployment, slack, model, method):
    deployment.settings["DECKMATE_LEASE_SECONDS"] = "2"
    process = deployment.start("serve")

    def kill_before_it_hears_back(carry_out):
        carry_out()
        process.kill()
        raise Hangup

    slack.faults[method].append(kill_before_it_hears_back)
    thread = ask_for_a_deck(slack)
    process.wait()
    deployment.start("serve")

    slack.wait_for_text(thread, "Here is")
    assert_nothing_repeated(slack, model, thread, decks=1)


def test_killed_with_only_some_slides_written(deployment, slack, model):
    deployment.settings |= {"DECKMATE_LEASE_SECONDS": "2", "DECKMATE_MODEL_CONCURRENCY": "1"}
    process, killed = deployment.start("serve"), threading.Event()

    def kill(request):
        process.kill()
        killed.set()
        raise Hangup

    model.script("write_slides", model.usual, kill)
    thread = ask_for_a_deck(slack)
    assert killed.wait(120)
    deployment.start("serve")

    slack.wait_for_text(thread, "Here is")
    assert len(model.asked("submit_outline")) == 1
    assert [min(assigned(request)) for request in model.asked("write_slides")] == [1, 4, 4]
    assert len(slack.decks(thread)) == 1


def test_the_sweep_recovers_what_redis_lost(scaled_out, slack, redis_url):
    scaled_out.start(procfile("web"))
    thread = ask_for_a_deck(slack)
    eventually(lambda: slack.reactions)
    with redis.Redis.from_url(redis_url) as broker:
        eventually(lambda: any(b'"advance"' in task for task in broker.lrange("deckmate", 0, -1)))
        broker.flushall()
    scaled_out.start(procfile("worker"))

    slack.wait_for_text(thread, "Here is")
    assert len(slack.decks(thread)) == 1


def test_a_schedule_outlives_a_restart_and_makes_up_its_run_once(deployment, slack):
    process = deployment.start("serve")
    thread = slack.say(f"<@{BOT}> every day at 9, a deck of this channel")
    slack.wait_for_text(thread, "Next: ")
    process.terminate()
    process.wait()
    database = Database(Settings())
    with database.write() as session:
        schedule = session.get_one(Schedule, 1)
        next_run, schedule.due_at = schedule.due_at, schedule.due_at - timedelta(days=3)
    slack.said_earlier("Lyon opened", (now() - next_run + timedelta(hours=25)).total_seconds())

    deployment.start("serve")
    slack.wait_for_text(thread, "I read 1 message")
    with database.read() as session:
        assert (session.get_one(Schedule, 1).due_at, len(session.scalars(select(Job)).all())) == (next_run, 2)
