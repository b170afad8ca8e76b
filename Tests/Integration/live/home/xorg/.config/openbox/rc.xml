<!-- Neither Xorg nor Openbox binds the brightness keys, so every user has to. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard>
    <keybind key="XF86MonBrightnessDown">
      <action name="Execute"><command>brightnessctl set 5%-</command></action>
    </keybind>
    <keybind key="XF86MonBrightnessUp">
      <action name="Execute"><command>brightnessctl set 5%+</command></action>
    </keybind>
  </keyboard>
</openbox_config>
