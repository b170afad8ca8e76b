hl.monitor({ output = "", mode = "preferred", position = "auto", scale = 1 })
hl.config({
    general = { gaps_in = 0, gaps_out = 0, border_size = 0, layout = "monocle" },
    decoration = { shadow = { enabled = false }, blur = { enabled = false } },
    animations = { enabled = false },
    xwayland = { enabled = false },
    input = { touchpad = { tap_to_click = true } },
    misc = { disable_hyprland_logo = true, disable_splash_rendering = true, disable_hyprland_guiutils_check = true },
    ecosystem = { no_update_news = true, no_donation_nag = true },
})
hl.device({ name = "test-clickpad", natural_scroll = true })
hl.bind("XF86MonBrightnessDown", hl.dsp.exec_cmd("brightnessctl set 5%-"))
hl.bind("XF86MonBrightnessUp", hl.dsp.exec_cmd("brightnessctl set 5%+"))
hl.on("hyprland.start", function()
    hl.exec_cmd("mako")
    hl.exec_cmd("swayosd-server")
end)
