"""A stand-in for Discord on loopback."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

TOKEN = "Secret-token_0123456789"
ADDRESS = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        channel = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        channel.calls.append((self.path, body))
        channel.user_agent = self.headers["User-Agent"]
        channel.before_answering()
        status, headers, reply = channel.answers.pop(0) if channel.answers else (200, {}, "{}")
        if status == 200:
            channel.messages.append(body["content"])
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(reply)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply.encode())

    def log_message(self, *args):
        pass


class Channel(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls, self.messages, self.answers = [], [], []
        self.before_answering = lambda: None

    def answer(self, status, headers=None, body="", times=1):
        self.answers += [(status, headers or {}, body)] * times


@contextmanager
def open_channel():
    with Channel() as channel:
        Thread(target=channel.serve_forever, args=[0.005], daemon=True).start()
        try:
            yield channel
        finally:
            channel.shutdown()
