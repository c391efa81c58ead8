package dev.bobbin.itests.engine.faults;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Loads Bobbin afresh, with a call to {@link Faults} at each place where it needs memory. Tests are loaded as they are. */
final class InstrumentingLoader extends ClassLoader {
    private static final String FAULTS = Type.getInternalName(Faults.class);
    private static final Set<String> ADDS = Set.of("add", "addFirst", "addLast", "offer", "offerLast", "push");

    /** The JDK's methods that allocate, besides those. */
    private static final String ALLOCATES = String.join(
            "|",
            "java/util/.*\\.(put|putAll|putIfAbsent|compute|computeIfAbsent|merge|addAll|ensureCapacity)\\(.*",
            "java/util/.*\\.(toArray|copyOf|copyOfRange|asList|subList|stream|toList|collect|sort|\\w*[iI]terator)\\(.*",
            "java/util/(List|Set|Map)\\.of\\([^)].*",
            "java/util/concurrent/CompletableFuture\\.(cancel|completeExceptionally)\\(.*",
            "java/lang/(String\\.(format|formatted|join|concat|substring)|Long\\.valueOf|Thread\\.start)\\(.*",
            "java/time/(Duration\\.of\\w+|Instant\\.now)\\(.*",
            "\\[.*\\.clone\\(.*");

    InstrumentingLoader() {
        super(InstrumentingLoader.class.getClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("dev.bobbin.")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        URL source = getResource(name.replace('.', '/') + ".class");
        if (source == null) {
            throw new ClassNotFoundException(name);
        }
        try (InputStream in = source.openStream()) {
            boolean isTest = name.startsWith("dev.bobbin.itests.") || name.startsWith("dev.bobbin.executor.support.");
            byte[] bytes = isTest ? in.readAllBytes() : instrument(new ClassReader(in));
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static byte[] instrument(ClassReader reader) {
        String type = reader.getClassName().replaceAll(".*/", "");
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        ClassVisitor methods = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String shape, String generic, String[] thrown) {
                return new Sites(super.visitMethod(access, name, shape, generic, thrown), type + "." + name);
            }
        };
        reader.accept(methods, 0);
        return writer.toByteArray();
    }

    private static final class Sites extends MethodVisitor {
        private final String method;
        private int line;

        Sites(MethodVisitor next, String method) {
            super(Opcodes.ASM9, next);
            this.method = method;
        }

        private void report(String hook, String shape, String what) {
            super.visitLdcInsn(method + ":" + line + " " + what.replaceAll(".*/", ""));
            super.visitMethodInsn(Opcodes.INVOKESTATIC, FAULTS, hook, shape, false);
        }

        private void allocation(String what) {
            report("allocation", "(Ljava/lang/String;)V", what);
        }

        @Override
        public void visitLineNumber(int number, Label start) {
            line = number;
            super.visitLineNumber(number, start);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            // Afterwards, because stack map frames name a new object by the position of this instruction.
            super.visitTypeInsn(opcode, type);
            if (opcode == Opcodes.NEW || opcode == Opcodes.ANEWARRAY) {
                allocation(opcode == Opcodes.NEW ? type : type + "[]");
            }
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            super.visitIntInsn(opcode, operand);
            if (opcode == Opcodes.NEWARRAY) {
                allocation("array");
            }
        }

        @Override
        public void visitMultiANewArrayInsn(String type, int dimensions) {
            super.visitMultiANewArrayInsn(type, dimensions);
            allocation("array");
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String shape, Handle bootstrap, Object... arguments) {
            if (bootstrap.getOwner().endsWith("LambdaMetafactory") && !shape.startsWith("()")) {
                allocation("lambda");
            }
            super.visitInvokeDynamicInsn(name, shape, bootstrap, arguments);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String shape, boolean isInterface) {
            if (owner.startsWith("java/util/") && ADDS.contains(name) && shape.startsWith("(Ljava/lang/Object;)")) {
                super.visitInsn(Opcodes.DUP2);
                super.visitInsn(Opcodes.POP);
                report("addition", "(Ljava/lang/Object;Ljava/lang/String;)V", owner + "." + name);
            } else if ((owner + "." + name + shape).matches(ALLOCATES)) {
                allocation(owner + "." + name);
            }
            super.visitMethodInsn(opcode, owner, name, shape, isInterface);
        }
    }
}
