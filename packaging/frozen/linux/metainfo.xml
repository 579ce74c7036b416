<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- The id must be a reversed domain. The project has none, and .invalid can be nobody's. -->
  <id>invalid.yukkai.tray</id>
  <name>Yukkai Tray</name>
  <summary>Reminders from your calendars, tasks and notes</summary>
  <description>
    <p>
      Yukkai Tray reads your calendars, tasks and notes, and notifies you of clashes, deadlines and promises
      that are still open. It uses exact rules and a language model that runs on your own computer.
    </p>
  </description>
  <launchable type="desktop-id">yukkai-tray.desktop</launchable>
  <provides>
    <binary>yukkai</binary>
    <binary>yukkai-tray</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
