dunst &
/usr/lib/gestured/start-agent
exec openbox
