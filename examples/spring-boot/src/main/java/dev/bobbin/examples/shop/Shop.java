package dev.bobbin.examples.shop;

import java.util.concurrent.CompletableFuture;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Ships each order on the pool {@code orders}, which application.yaml describes. */
@SpringBootApplication
@EnableAsync
@RestController
public class Shop {
    public static void main(String[] arguments) {
        SpringApplication.run(Shop.class, arguments);
    }

    @PostMapping("/orders")
    @Async("orders")
    public CompletableFuture<String> ship() {
        return CompletableFuture.completedFuture(
                "Shipped by " + Thread.currentThread().getName());
    }
}
