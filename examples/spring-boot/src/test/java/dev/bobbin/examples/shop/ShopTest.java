package dev.bobbin.examples.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.client.RestClient;

class ShopTest {
    @Test
    void anOrderIsShippedOnThePoolThatActuatorShows() {
        try (ConfigurableApplicationContext shop = SpringApplication.run(
                Shop.class, "--server.port=0", "--logging.level.root=warn", "--spring.main.banner-mode=off")) {
            RestClient http = RestClient.create(
                    "http://127.0.0.1:" + shop.getEnvironment().getProperty("local.server.port"));

            assertThat(http.post().uri("/orders").retrieve().body(String.class)).isEqualTo("Shipped by orders-1");
            assertThat(http.get().uri("/actuator/bobbin/orders").retrieve().body(String.class))
                    .contains("\"queue\":\"array\"");
        }
    }

    @Test
    void theManualShowsTheseSettings() throws IOException {
        String pools =
                Files.readString(Path.of("src/main/resources/application.yaml")).split("\n\n", 2)[0];

        assertThat(Path.of("../../docs/spring-boot.md")).content(UTF_8).contains(pools);
    }
}
