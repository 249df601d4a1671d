"""A stand-in for Slack: the Web API, files and events. It rejects what Slack is documented to reject."""

import hashlib
import hmac
import html
import itertools
import json
import threading
import time
import urllib.error
import urllib.request
from collections import defaultdict, deque
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.support.block_kit import Refused, check_message
from tests.support.fake_surfaces import Surfaces
from tests.support.loopback import Hangup, Server, eventually

BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "xoxb-test", "xapp-test", "signing-secret"
BOT, TEAM, CHANNEL = "UBOT", "T1", "C1"
SHARE_DELAY = 0.3


def rate_limited(seconds):
    return lambda carry_out: (429, {"Retry-After": seconds}, {"ok": False, "error": "ratelimited"})


def refusing(code):
    return lambda carry_out: (200, {}, {"ok": False, "error": code})


def answer_lost(carry_out):
    carry_out()
    raise Hangup


def shown(message):
    """A message's text as a reader sees it."""
    return html.unescape("\n".join(block["text"]["text"] for block in message.get("blocks", []) if "text" in block))


class FakeSlack(Server, Surfaces):
    def __init__(self, team=TEAM):
        Server.__init__(self)
        Surfaces.__init__(self, team)
        self.calls, self.messages, self.reactions, self.ephemeral, self.downloads = [], [], [], [], []
        self.files, self.said = {}, []
        self.faults = defaultdict(deque)  # by method: functions that get to answer in its place
        self.events_url = None  # set for HTTP delivery; Socket Mode otherwise
        self._count = itertools.count(1)
        self._lock = threading.RLock()
        self._socket, self._acknowledged = None, set()
        self._sockets = serve(self._on_socket, "127.0.0.1", 0, close_timeout=0.1, ping_interval=None)
        threading.Thread(target=self._sockets.serve_forever, daemon=True).start()

    def close(self):
        self._sockets.shutdown()
        super().close()

    # What people do

    def attach(self, name, data):
        file_id = f"F{next(self._count)}"
        self.files[file_id] = {"name": name, "data": data}
        return self._described(file_id)

    def event(self, text, user="U1", channel=CHANNEL, thread=None, files=None):
        kind = {"C": "channel", "D": "im", "G": "group"}[channel[0]]
        event = {
            "type": "message",
            "text": text,
            "user": user,
            "ts": self._ts(),
            "channel": channel,
            "channel_type": kind,
        }
        return (
            event
            | ({"thread_ts": thread} if thread else {})
            | ({"files": files, "subtype": "file_share"} if files else {})
        )

    def say(self, text, **details):
        """Post as a person. A mention in a channel is delivered twice, as Slack does."""
        event = self.event(text, **details)
        self.said.append(event)
        if f"<@{BOT}>" in text and event["channel_type"] != "im":
            mention = {name: value for name, value in event.items() if name not in ("subtype", "channel_type")}
            assert self.deliver(mention | {"type": "app_mention"})
        assert self.deliver(event)
        return event["ts"]

    def deliver(self, event):
        installation = {"team_id": self.team, "user_id": BOT, "is_bot": True, "is_enterprise_install": False}
        ids = {"team_id": self.team, "event_id": f"Ev{next(self._count)}"}
        return self.send({"type": "event_callback", "event": event, "authorizations": [installation], **ids})

    def press(self, message, user="U1"):
        return self.person(user).press(message["blocks"][-1]["elements"][0]["text"]["text"], message)

    def edit(self, ts, text):
        before = next(event for event in self.said if event["ts"] == ts)
        return self._changed(before, "message_changed", message=before | {"text": text})

    def delete(self, ts):
        return self._changed(next(event for event in self.said if event["ts"] == ts), "message_deleted", deleted_ts=ts)

    def _changed(self, before, subtype, **more):
        place = {name: before[name] for name in ("type", "channel", "channel_type")}
        return self.deliver(place | {"subtype": subtype, "ts": self._ts(), "previous_message": before, **more})

    def send(self, payload):
        """Returns whether the bot acknowledged it."""
        if self.events_url:
            return self.post_signed(payload)[0] == 200
        envelope = f"envelope-{next(self._count)}"
        kind = "interactive" if "actions" in payload else "events_api"
        frame = {"envelope_id": envelope, "type": kind, "payload": payload, "retry_attempt": 0}
        eventually(lambda: self._socket).send(json.dumps(frame))
        return eventually(lambda: envelope in self._acknowledged)

    def post_signed(self, payload, secret=SIGNING_SECRET, age=0):
        body, stamp = json.dumps(payload).encode(), str(int(time.time() - age))
        kind = "application/json"
        if "trigger_id" in payload:
            form = payload if "command" in payload else {"payload": body}
            body, kind = urlencode(form).encode(), "application/x-www-form-urlencoded"
        signature = hmac.new(secret.encode(), f"v0:{stamp}:".encode() + body, hashlib.sha256).hexdigest()
        headers = {"X-Slack-Request-Timestamp": stamp, "X-Slack-Signature": f"v0={signature}"}
        request = urllib.request.Request(self.events_url, body, headers | {"Content-Type": kind})
        try:
            with urllib.request.urlopen(request, timeout=30) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            return error.code, error.read()

    def ask_to_reconnect(self):
        old = eventually(lambda: self._socket)
        old.send(json.dumps({"type": "disconnect", "reason": "refresh_requested"}))
        eventually(lambda: self._socket not in (None, old))

    # What people see

    def thread(self, ts):
        return [message for message in list(self.messages) if message.get("thread_ts") == ts]

    def texts(self, ts):
        return [shown(message) for message in self.thread(ts) if "file" not in message]

    def decks(self, ts):
        return self.shared(ts, ".pptx")

    def shared(self, ts, suffix):
        files = [self.files[message["file"]] for message in self.thread(ts) if "file" in message]
        return [file for file in files if file["name"].endswith(suffix)]

    def wait_for_text(self, ts, words):
        return eventually(lambda: next((text for text in self.texts(ts) if words in text), None))

    def called(self, method):
        return [call for call in self.calls if call["method"] == method]

    # The servers

    def _on_socket(self, connection):
        with suppress(ConnectionClosed):
            connection.send(json.dumps({"type": "hello", "num_connections": 1}))
            self._socket = connection
            for frame in connection:
                self._acknowledged.add(json.loads(frame)["envelope_id"])
        if self._socket is connection:
            self._socket = None

    def handle(self, path, headers, body):
        address = urlsplit(path)
        area, name = address.path.split("/")[1:3]
        token = headers.get("Authorization", "").removeprefix("Bearer ")
        arguments = dict(parse_qsl(address.query))
        if area == "api":
            as_json = "json" in headers.get("Content-Type", "") and body
            arguments |= json.loads(body) if as_json else dict(parse_qsl(body.decode()))
        method = name if area == "api" else area
        self.calls.append({"method": method, "at": time.monotonic(), **arguments})

        def carry_out():
            with self._lock:
                if area == "api":
                    return 200, {}, self._api(name, arguments, token)
                return self._upload(name, body) if area == "upload" else self._download(name, token)

        return self.faults[method].popleft()(carry_out) if self.faults[method] else carry_out()

    def _api(self, method, arguments, token):
        try:
            if token != (APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN):
                raise Refused("invalid_auth")
            if not hasattr(self, handler := "_" + method.replace(".", "_").lower()):
                raise Refused("unknown_method")
            return {"ok": True, **(getattr(self, handler)(**arguments) or {})}
        except Refused as refusal:
            return {"ok": False, "error": str(refusal)}

    def _auth_test(self, **_):
        return {"user_id": BOT, "bot_id": "B1", "team_id": self.team, "url": self.url}

    def _apps_connections_open(self, **_):
        return {"url": f"ws://127.0.0.1:{self._sockets.socket.getsockname()[1]}/link"}

    def _chat_postmessage(self, **message):
        check_message(message, longest_text=40_000)
        if message["channel"] in self.closed_channels:
            raise Refused("not_in_channel")
        self.messages.append(message | {"ts": self._ts()})
        return {"ts": self.messages[-1]["ts"], "channel": message["channel"]}

    def _chat_postephemeral(self, **message):
        check_message(message, longest_text=40_000)
        if message["channel"] in self.closed_channels:
            raise Refused("channel_not_found")
        self.ephemeral.append(message)

    def _chat_update(self, channel, ts, **changes):
        check_message(changes, longest_text=4000)
        message = next((m for m in self.messages if (m["channel"], m["ts"]) == (channel, ts)), None)
        if message is None:
            raise Refused("message_not_found")
        message |= changes

    def _chat_delete(self, channel, ts):
        message = next((m for m in self.messages if (m["channel"], m["ts"]) == (channel, ts)), None)
        if message is None:
            raise Refused("message_not_found")
        self.messages.remove(message)

    def _reactions_add(self, channel, timestamp, name):
        if (timestamp, name) in self.reactions:
            raise Refused("already_reacted")
        self.reactions.append((timestamp, name))

    def _conversations_replies(self, channel, ts, include_all_metadata=None, cursor=0, **_):
        if channel in self.closed_channels:
            raise Refused("not_in_channel")
        people = [event for event in self.said if ts in (event["ts"], event.get("thread_ts"))]
        ours = [message | {"bot_id": "B1"} for message in self.thread(ts)]
        start, thread = int(cursor), sorted(people + ours, key=lambda message: message["ts"])
        page = [m if include_all_metadata else m | {"metadata": None} for m in thread[start : start + 2]]
        return {"messages": page, "response_metadata": {"next_cursor": str(start + 2) if thread[start + 2 :] else ""}}

    def _files_getuploadurlexternal(self, filename, length):
        file_id = f"F{next(self._count)}"
        self.files[file_id] = {"name": filename, "length": int(length)}
        return {"file_id": file_id, "upload_url": f"{self.url}/upload/{file_id}"}

    def _upload(self, file_id, body):
        if len(body) != self.files[file_id]["length"]:
            return 400, {}, b"wrong length"
        self.files[file_id]["data"] = body
        return 200, {}, b"OK"

    def _files_completeuploadexternal(self, files, channel_id, thread_ts=None, initial_comment=None):
        for file_id in [file["id"] for file in json.loads(files)]:
            if "data" not in self.files[file_id] or self.files[file_id].get("completed"):
                raise Refused("file_not_found")
            self.files[file_id]["completed"] = True
            threading.Timer(SHARE_DELAY, self._share, (file_id, channel_id, thread_ts)).start()

    def _share(self, file_id, channel, thread_ts):
        with self._lock:
            self.messages.append({"channel": channel, "thread_ts": thread_ts, "ts": self._ts(), "file": file_id})
            self.files[file_id]["shares"] = {"public": {channel: [{"ts": self.messages[-1]["ts"]}]}}

    def _files_info(self, file, **_):
        if file not in self.files:
            raise Refused("file_not_found")
        return {"file": self._described(file) | {"shares": self.files[file].get("shares", {})}}

    def _download(self, file_id, token):
        if token != BOT_TOKEN:
            return 200, {"Content-Type": "text/html; charset=utf-8"}, b"<html>Sign in</html>"
        self.downloads.append(file_id)
        return (
            (200, {"Content-Type": "text/plain"}, self.files[file_id]["data"])
            if file_id in self.files
            else (404, {}, b"")
        )

    def _described(self, file_id):
        return {"id": file_id, "name": self.files[file_id]["name"], "url_private": f"{self.url}/download/{file_id}"}

    def _ts(self):
        return f"1790000000.{next(self._count):06}"
