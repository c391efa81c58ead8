package dev.bobbin.itests.harness;

import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.platform.commons.support.AnnotationSupport;

/** The Jupiter extension behind {@link InFramework}. Jupiter closes the container along with the test's store. */
final class PaxExam implements ParameterResolver, TestExecutionExceptionHandler {
    private static final Namespace NAMESPACE = Namespace.create(PaxExam.class);

    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
        return parameter.getParameter().getType() == Container.class;
    }

    @Override
    public Container resolveParameter(ParameterContext parameter, ExtensionContext test) {
        InFramework setup = AnnotationSupport.findAnnotation(test.getTestMethod(), InFramework.class)
                .or(() -> AnnotationSupport.findAnnotation(test.getTestClass(), InFramework.class))
                .orElseThrow();
        return test.getStore(NAMESPACE)
                .computeIfAbsent(Container.class, unused -> new Container(Launch.start(setup)), Container.class);
    }

    @Override
    public void handleTestExecutionException(ExtensionContext test, Throwable failure) throws Throwable {
        Container container = test.getStore(NAMESPACE).get(Container.class, Container.class);
        if (container != null) {
            failure.addSuppressed(new AssertionError("The framework's log:\n" + String.join("\n", container.log())));
        }
        throw failure;
    }
}
