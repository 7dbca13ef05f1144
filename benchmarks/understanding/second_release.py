"""The baseline for typed lines. It runs in a checkout of aa651af, and against its modules."""

import json
import sys

from benchmarks.understanding.lines import expectation
from testkit.listening import understanding
from voicecaller.phrases.commands import Command, Unsure

outcomes = []
for text, moment in json.load(sys.stdin):
    found = understanding().understand(text, expectation(moment), typed=True)
    if isinstance(found, Command):
        outcomes.append(([(found.intent.reported, found.all_numbers)], False))
    else:
        outcomes.append(([], isinstance(found, Unsure) or found.addressed))
json.dump(outcomes, sys.stdout)
