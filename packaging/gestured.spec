# Packages the newest tarball that scripts/package made, whose name gives the version. Its programs are stripped already.
%global debug_package %{nil}
%global _build_id_links none

Name:           gestured
Version:        %(cd %{_sourcedir} && ls -v gestured-*-%{_arch}.tar.gz | tail -n 1 | cut -d- -f2)
Release:        1%{?dist}
Summary:        Change the screen's brightness with a three-finger drag
License:        MIT AND Apache-2.0 WITH Swift-exception
Source0:        %{name}-%{version}-%{_arch}.tar.gz
Requires:       acl kmod procps-ng systemd systemd-udev
Recommends:     gjs libadwaita polkit
Suggests:       ddcutil upower

%description
gestured binds gestures on touchpads and touchscreens to the backlight, to keys
or to a user's commands, and hides them from the desktop.

%prep
%setup -q

%install
PREFIX=/usr DESTDIR=%{buildroot} scripts/install

%post
if [ "$1" = 1 ]; then /usr/lib/gestured/setup start || :; else /usr/lib/gestured/setup restart || :; fi

%preun
if [ "$1" = 0 ]; then /usr/lib/gestured/setup stop || :; fi

%files
%dir /etc/gestured
%config(noreplace) /etc/gestured/gestured.toml
%config(noreplace) /etc/sway/config.d/90-gestured.conf
%config(noreplace) /etc/xdg/autostart/gestured-agent.desktop
/usr/bin/gestured*
/usr/lib/gestured
/usr/lib/systemd/*/gestured*.service
/usr/lib/systemd/user/gestured-hyprland.path
/usr/lib/systemd/user/paths.target.wants/gestured-hyprland.path
/usr/lib/sysusers.d/gestured.conf
/usr/lib/udev/rules.d/*-gestured-*.rules
/usr/share/applications/org.gestured.Settings.desktop
/usr/share/bash-completion/completions/gestured
/usr/share/doc/gestured
/usr/share/fish/vendor_completions.d/gestured.fish
/usr/share/gestured
/usr/share/gnome-shell/extensions/shell@gestured
/usr/share/icons/hicolor/scalable/apps/org.gestured.Settings.svg
/usr/share/man/man*/gestured*
/usr/share/metainfo/org.gestured.Settings.metainfo.xml
/usr/share/polkit-1/actions/org.gestured.policy
/usr/share/zsh/site-functions/_gestured
