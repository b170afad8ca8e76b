# Completion for gestured(1).

set -l daemon 'not __fish_seen_subcommand_from agent allow-keys check config demo describe doctor learn pause record replay report resume watch'
set -l replay '__fish_seen_subcommand_from replay'

complete -c gestured -f
complete -c gestured -n __fish_is_first_arg -a agent -d 'Show the level and run your commands'
complete -c gestured -n __fish_is_first_arg -a allow-keys -d 'Let your own gestures press keys'
complete -c gestured -n __fish_is_first_arg -a check -d 'Validate the config'
complete -c gestured -n __fish_is_first_arg -a config -d 'Print or change your own settings'
complete -c gestured -n __fish_is_first_arg -a demo -d 'Run a built-in drag'
complete -c gestured -n __fish_is_first_arg -a describe -d 'Print the devices, gestures and bindings'
complete -c gestured -n __fish_is_first_arg -a doctor -d 'Find what keeps gestures from working'
complete -c gestured -n __fish_is_first_arg -a learn -d 'Wait for a gesture and print its settings'
complete -c gestured -n __fish_is_first_arg -a pause -d 'Leave every touch to the desktop'
complete -c gestured -n __fish_is_first_arg -a record -d 'Write the touches of a device as evemu'
complete -c gestured -n __fish_is_first_arg -a replay -d 'Run a recording through the engine'
complete -c gestured -n __fish_is_first_arg -a report -d 'Write an archive for a bug report'
complete -c gestured -n __fish_is_first_arg -a resume -d 'End a pause'
complete -c gestured -n __fish_is_first_arg -a watch -d 'Print the brightness as it changes'

complete -c gestured -n "$daemon; or __fish_seen_subcommand_from config" -l dry-run -d 'Show what would happen, and change nothing'
complete -c gestured -n "$daemon; or __fish_seen_subcommand_from demo replay" -l verbose -d 'Tell every gesture and miss'
complete -c gestured -n $daemon -l help -d 'Print the usage'
complete -c gestured -n $daemon -l version -d 'Print the version'
complete -c gestured -n 'not __fish_seen_subcommand_from allow-keys learn pause record report resume watch' -l config -rF -d 'Read this config file'
complete -c gestured -n "$daemon; or __fish_seen_subcommand_from describe doctor replay" -l sysfs -xa '(__fish_complete_directories)' -d 'Look for lights under this folder'
complete -c gestured -n '__fish_seen_subcommand_from check config demo doctor learn replay watch' -l json -d 'Print one object a line'
complete -c gestured -n '__fish_seen_subcommand_from allow-keys' -l revoke -d 'Take the consent back'
complete -c gestured -n '__fish_seen_subcommand_from record' -a '(path filter /dev/input/event*)'

complete -c gestured -n '__fish_seen_subcommand_from check replay report' -F
complete -c gestured -n '__fish_seen_subcommand_from config; and not __fish_seen_subcommand_from get set unset undo reset' -a 'get set unset undo reset'
complete -c gestured -n '__fish_seen_subcommand_from check config replay' -l user-config -rF -d 'Take this for the personal file'
complete -c gestured -n $replay -l app -x -d 'Take this application to be in focus'
complete -c gestured -n $replay -l description -rF -d 'Take the device from this file'
complete -c gestured -n $replay -l forwarded -rF -d 'Write what the desktop would get'
complete -c gestured -n '__fish_seen_subcommand_from demo replay' -l svg -rF -d 'Draw the touches'
