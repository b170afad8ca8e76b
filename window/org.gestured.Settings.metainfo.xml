<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.gestured.Settings</id>
  <name>Touch Gestures</name>
  <summary>Choose what touchpad and touchscreen gestures do</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer id="org.gestured">
    <name>The gestured authors</name>
  </developer>
  <description>
    <p>
      Touch Gestures is the settings window of gestured, with which a drag of three fingers sets the brightness of the
      screen like a dimmer switch.
    </p>
    <p>
      Add a gesture by making it on the touchpad or by picking it from a list. It can set a light or the volume, control
      windows and music, press a shortcut, open an application or run a command.
    </p>
  </description>
  <launchable type="desktop-id">org.gestured.Settings.desktop</launchable>
  <provides>
    <binary>gestured-settings</binary>
  </provides>
  <translation type="gettext">gestured</translation>
  <requires>
    <display_length compare="ge">360</display_length>
  </requires>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
