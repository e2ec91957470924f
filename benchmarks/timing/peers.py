"""Homes and speech. Each input goes to whichone, and then to its peer."""

import asyncio
from itertools import groupby, islice

from timing import inputs
from timing.samples import timed, waited
from whichone import Resolver

HOME, GAZETTEER = "A home command, by the agent, with its reply", "Peer: gazetteer-matcher"


def homes(data):
    from homes import AGENT, MATCHER, RESOLVER, gazetteer_of, home_of
    from wyoming.asr import Transcript
    from wyoming.client import AsyncTcpClient

    from whichone.homeassistant.wyoming.events import events_of
    from whichone.homeassistant.wyoming.link import Link
    from whichone.homeassistant.wyoming.server import listen
    from whichone.homeassistant.wyoming.turns import Turns

    async def over_wyoming(text):
        async with AsyncTcpClient(*server.sockets[0].getsockname()) as client:
            await client.write_event(Transcript(text).event())
            assert await client.read_event()

    rows = inputs.rows(data / "homes/commands.jsonl", None)
    with asyncio.Runner() as loop:
        server = loop.run(listen(Turns(AGENT, Link("", "")), ("127.0.0.1", 0)))
        for scene, own in groupby(rows, lambda row: row.scene):
            AGENT.set_home(home := home_of(scene))
            MATCHER.set_home(gazetteer_of(home))
            for at, (text, _) in enumerate(own):
                # Each way has its own sentences, as a second hearing would be quicker.
                if at % 4 == 0:
                    work = "A home command over Wyoming, with a new connection"
                    yield waited(work, loop.run, over_wyoming(text))
                elif at % 4 == 1:
                    yield timed("A home command, by `resolve`", RESOLVER.resolve, text, scene)
                else:
                    yield timed(HOME, lambda text: events_of(AGENT.hear(text), None), text)
                    yield timed(GAZETTEER, MATCHER.interpret, text)
        server.close()


def speech(data):
    from home_speech import stock_whisper

    from whichone.speech.audio import SAMPLE_RATE
    from whichone.speech.voice import Voice

    voice, resolver, stock = Voice(), Resolver(), stock_whisper()

    def decide(samples, scene):
        return resolver.resolve(resolver.transcribe(samples, scene), scene).decision

    rows = inputs.rows(data / "rooms/nr3d-dev.jsonl", 1000)[::7]
    clips = ((voice.speak(text), scene) for text, scene in rows if 8 <= len(text.split()) <= 10)
    clips = (clip for clip in clips if 2.6 < len(clip[0]) / SAMPLE_RATE < 3.4)
    decide(*next(clips))  # loads the model
    for samples, scene in islice(clips, 9):
        yield waited("A 3 s clip to a decision", decide, samples, scene)
        yield waited("Peer: stock Whisper base.en, its transcript alone", stock, samples)
