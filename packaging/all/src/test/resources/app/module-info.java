module app {
    requires dev.bobbin.all;
}
