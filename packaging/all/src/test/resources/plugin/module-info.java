module plugin {
    requires dev.bobbin.api;

    provides dev.bobbin.spi.QueueProvider with
            plugin.Custom;
}
