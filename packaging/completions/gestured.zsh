#compdef gestured

local config='--config[read this config file]:file:_files'
local personal='--user-config[take this for the personal file]:file:_files'
local sysfs='--sysfs[look for lights under this folder]:folder:_directories'
local json='--json[print one object a line]'
local svg='--svg[draw the touches]:file:_files'
local verbose='--verbose[tell every gesture and miss]'
local -a commands=(
  'agent:show the level and run your commands'
  'allow-keys:let your own gestures press keys'
  'check:validate the config'
  'config:print or change your own settings'
  'demo:run a built-in drag'
  'describe:print the devices, gestures and bindings'
  'doctor:find what keeps gestures from working'
  'learn:wait for a gesture and print its settings'
  'pause:leave every touch to the desktop'
  'record:write the touches of a device as evemu'
  'replay:run a recording through the engine'
  'report:write an archive for a bug report'
  'resume:end a pause'
  'watch:print the brightness as it changes'
)

if (( CURRENT > 2 )) && [[ $words[2] != -* ]]; then
  shift words
  (( CURRENT-- ))
  case $words[1] in
    agent) _arguments $config ;;
    config) _arguments $config $personal $json '--dry-run[do not save the change]' ':verb:(get set unset undo reset)' '*:key or value:' ;;
    pause) _arguments '::duration, such as 30m:' ;;
    check) _arguments $config $personal $json '::config file:_files' ;;
    report) _arguments '::archive:_files' ;;
    describe) _arguments $config $sysfs ;;
    doctor) _arguments $config $sysfs $json ;;
    demo) _arguments $config $json $svg $verbose ;;
    record) _arguments ':device:_files -P /dev/input/ -W /dev/input -g "event*(%c)"' ;;
    learn) _arguments $json ;;
    allow-keys) _arguments '--revoke[take the consent back]' '::user:_users' ;;
    watch) _arguments '--json[print every event]' ;;
    replay)
      _arguments $config $personal $sysfs $json $svg $verbose '*:recording:_files' \
        '--app[take this application to be in focus]:id:' \
        '--description[take the device from this file]:file:_files' \
        '--forwarded[write what the desktop would get]:file:_files'
      ;;
  esac
else
  _arguments $config $sysfs $verbose \
    '--dry-run[show gestures, but grab and change nothing]' \
    '(- :)--help[print the usage]' \
    '(- :)--version[print the version]' \
    ':command:{_describe command commands}'
fi
