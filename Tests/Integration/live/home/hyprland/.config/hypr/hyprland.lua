-- The stock config, which Hyprland would copy here at its first start.
dofile("/usr/share/hypr/hyprland.lua")

hl.config({
    -- On an emulated CPU, each of these effects would take seconds for a frame.
    decoration = { shadow = { enabled = false }, blur = { enabled = false } },
    animations = { enabled = false },
    -- The image has neither Hyprland's wallpapers nor its dialogs, and a warning would cover the screen.
    misc = { disable_hyprland_logo = true, disable_hyprland_guiutils_check = true },
})
