"""Changing a library through the explorer, as a program would."""

import json
import time

from tests.views.client import request

ODD_ID = 'a/b?c=d&e#f "<g>'


def post(address, call, body, headers=None, **options):
    headers = {"Content-Type": "application/json"} | (headers or {})
    return request(address, f"api/{call}", "POST", json.dumps(body), headers, **options)


def answer(address, call, body, **options):
    answered = post(address, call, body, **options)
    assert answered.status == 200, answered.text
    return json.loads(answered.text)


def finished(address, rebuild):
    while rebuild["state"] == "running":
        time.sleep(0.1)
        rebuild = json.loads(request(address, "api/rebuilds").text)[rebuild["number"] - 1]
    return rebuild
