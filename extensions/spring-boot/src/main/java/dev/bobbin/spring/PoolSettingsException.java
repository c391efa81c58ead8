package dev.bobbin.spring;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** A refused setting, named by its key in the environment. */
final class PoolSettingsException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    PoolSettingsException(String message) {
        super(message);
    }

    /** Has Boot print the message in place of a stack trace. */
    static final class Analyzer extends AbstractFailureAnalyzer<PoolSettingsException> {
        @Override
        protected FailureAnalysis analyze(Throwable failure, PoolSettingsException cause) {
            return new FailureAnalysis(cause.getMessage(), "Correct the pool's settings.", cause);
        }
    }
}
