#!/bin/sh
# A bot for any game, which always plays the first legal command. It needs jq.
# Each line of the input is a JSON object. Only a Turn needs an answer, and --unbuffered sends that at once.
exec jq --unbuffered --raw-output 'select(.type == "Turn") | .legal[0]'
