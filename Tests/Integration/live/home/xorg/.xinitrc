# An emulated test can go for minutes without input, and the screen must stay on.
xset s off -dpms
# The manual's line for a desktop that starts nothing by itself.
/usr/lib/gestured/start-agent
exec openbox
