package dev.bobbin.executor;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The engine's layers, as docs/architecture.md draws them. */
class ArchitectureTest {
    private static final String ROOT = "dev.bobbin.executor";
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT);

    private static final Map<String, List<String>> MAY_USE = Map.of(
            "sync", List.of(),
            "task", List.of("sync"),
            "stats", List.of("sync", "task"),
            "core", List.of("sync", "task", "stats"),
            "lanes", List.of("sync", "task", "stats", "core"),
            "timers", List.of("sync", "task", "stats", "core"),
            "control", List.of("sync", "task", "stats", "core"));

    @Test
    void eachPackageUsesOnlyThoseBelowIt() {
        assertThat(ENGINE.stream().map(JavaClass::getPackageName))
                .allMatch(name -> name.equals(ROOT) || MAY_USE.containsKey(name.substring(ROOT.length() + 1)));
        MAY_USE.forEach((layer, allowed) -> {
            Stream<String> others = MAY_USE.keySet().stream()
                    .filter(other -> !other.equals(layer) && !allowed.contains(other))
                    .map(other -> ROOT + "." + other);
            noClasses()
                    .that()
                    .resideInAPackage(ROOT + "." + layer)
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(Stream.concat(others, Stream.of(ROOT)).toArray(String[]::new))
                    .check(ENGINE);
        });
    }

    @Test
    void onlyThePoolKnowsTheClassThatAssemblesIt() {
        assertThat(uses().entrySet())
                .filteredOn(entry -> entry.getValue().contains(ROOT + ".Engine"))
                .extracting(Map.Entry::getKey)
                .containsExactlyInAnyOrder(ROOT + ".Pool", ROOT + ".Engine");
    }

    @Test
    void noCircleOfClassesHasMoreThanTwelve() {
        Map<String, Set<String>> uses = uses();
        Map<String, Set<String>> reach = new HashMap<>();
        uses.keySet().forEach(name -> reach.put(name, reachableFrom(name, uses)));
        reach.forEach((name, reached) -> assertThat(reached)
                .filteredOn(other -> reach.get(other).contains(name))
                .as("the circle of %s", name)
                .hasSizeLessThanOrEqualTo(12));
    }

    /** Maps each source file's class to those that it, or a class inside it, depends on. */
    private static Map<String, Set<String>> uses() {
        Map<String, Set<String>> uses = new HashMap<>();
        for (JavaClass type : ENGINE) {
            Set<String> used = uses.computeIfAbsent(outermost(type), name -> new TreeSet<>(Set.of(name)));
            type.getDirectDependenciesFromSelf().stream()
                    .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                    .filter(target -> ENGINE.contain(target.getName()))
                    .forEach(target -> used.add(outermost(target)));
        }
        return uses;
    }

    private static String outermost(JavaClass type) {
        return type.getName().replaceFirst("\\$.*", "");
    }

    private static Set<String> reachableFrom(String start, Map<String, Set<String>> uses) {
        Set<String> reached = new TreeSet<>();
        for (Deque<String> open = new ArrayDeque<>(List.of(start)); !open.isEmpty(); ) {
            uses.get(open.remove()).stream().filter(reached::add).forEach(open::add);
        }
        return reached;
    }
}
