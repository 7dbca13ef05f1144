"""A live round on PipeWire, whose speaker is unplugged while a television is connected."""

import time

from testkit.caller import NO_MODELS, Caller, only
from testkit.pipewire import PipeWireRoom


def test_the_draw_waits_for_an_answer_when_the_speaker_falls_back(tmp_path):
    with PipeWireRoom() as room:
        room.add_speaker("television", default=True)
        room.add_speaker("kitchen", default=True)
        with Caller(tmp_path, "--pace", "1", *NO_MODELS, variables=room.variables) as caller:
            caller.expect("say", "The speaker is Kitchen.")
            caller.type("start")
            caller.expect("call")
            room.unplug("kitchen")
            caller.expect("hold")
            calls = len(only(caller.events, "call"))
            caller.expect("say", "Can you hear me?")
            time.sleep(4)
            caller.type("continue")
            caller.expect("heard")
            assert not only(caller.events, "resume")
            caller.expect("resume")
            assert len(only(caller.events, "call")) == calls
            assert any("through Television" in each["text"] for each in only(caller.events, "say"))
            caller.expect("call")
