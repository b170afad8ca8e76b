dunst &
systemctl --user import-environment DISPLAY XAUTHORITY
systemctl --user restart gestured-agent
exec openbox
