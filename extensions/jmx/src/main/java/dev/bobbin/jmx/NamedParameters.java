package dev.bobbin.jmx;

import java.lang.reflect.Method;
import java.util.stream.Stream;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.StandardMBean;

/** An MXBean whose operations show their parameters' names in JConsole, in place of p0 and p1. */
final class NamedParameters extends StandardMBean {
    <T> NamedParameters(T bean, Class<T> type) {
        super(bean, type, true);
    }

    @Override
    protected String getParameterName(MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
        Method method = Stream.of(getMBeanInterface().getMethods())
                .filter(candidate -> candidate.getName().equals(operation.getName()))
                .findFirst()
                .orElseThrow();
        return method.getParameters()[position].getName();
    }
}
