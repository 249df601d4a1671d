from templates.catalogue import template_names
from tests.support.block_kit import words
from tests.support.fake_slack import BOT, refusing, shown


def test_a_conversation_follows_the_language_that_the_model_found(model, bot, slack):
    ann = slack.person(locale="fr-FR")
    model.script("Reading", {"wants": "new_deck", "language": "de"})
    thread = slack.say(f"<@{BOT}> Eine Präsentation über Depots")
    summary = slack.message_with(thread, "Hier ist")
    assert "6 Folien" in shown(summary) and "Warum so?" in words(summary)
    progress = [shown(call) for call in slack.called("chat.postMessage") if "⏳" in shown(call)]
    assert progress and "Abbrechen" in words(slack.called("chat.postMessage")[0])

    # No model reads a plain edit, a button or a cancellation, so these keep to the last language.
    slack.say("delete slide 2", thread=thread)
    ann.press("Rückgängig", slack.message_with(thread, "Bisherige Folie 2 entfernt"))
    slack.wait_for_text(thread, "Das ist wieder Version 1.\nFolie 2: wiederhergestellt")
    slack.say(f"<@{BOT}> cancel", thread=thread)
    slack.wait_for_text(thread, "Es läuft nichts")
    ann.press("👍", summary)
    ann.hears("Danke")

    model.script("Reading", {"wants": "help", "language": "en"})
    slack.say(f"<@{BOT}> what else are you good for?", thread=thread)
    slack.wait_for_text(thread, "I make PowerPoint decks")


def test_with_no_language_known_it_is_slacks_and_otherwise_english(bot, slack):
    ann = slack.person(locale="ja-JP")
    slack.person("U2", locale="es-ES")
    assert "英語で" in slack.wait_for_text(slack.say(f"<@{BOT}> help"), "プレゼン資料を作成します")
    ann.open_home()
    ann.sees("Deckmate へようこそ")
    assert "進行中の依頼はありません" in words(ann.command("status"))

    slack.faults["users.info"].append(refusing("user_not_visible"))
    slack.wait_for_text(slack.say(f"<@{BOT}> help", user="U2"), "I make PowerPoint decks")


def test_a_files_reader_and_the_admins_screens_speak_it_too(bot, slack):
    ann = slack.person(locale="de-DE", is_admin=True)
    # A PDF is read in a process of its own.
    thread = slack.say(f"<@{BOT}> a deck", files=[slack.attach("plan.pdf", b"%PDF-1.4 and no more")])
    slack.wait_for_text(thread, "Ich kann plan.pdf nicht lesen. Das PDF ist beschädigt")
    assert "Unterhaltungen: bis sie gelöscht werden" in words(ann.command("admin"))
    ann.open_home()
    ann.press("Vorlagen")
    assert ann.sees("dunkel, für alles Technische").count("Als Standard festlegen") == len(template_names())
