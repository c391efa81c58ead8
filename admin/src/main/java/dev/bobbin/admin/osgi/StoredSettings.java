package dev.bobbin.admin.osgi;

import static dev.bobbin.runtime.PoolProperties.FILE_KEY;
import static org.osgi.service.cm.Configuration.ConfigurationAttribute.READ_ONLY;

import dev.bobbin.admin.osgi.PoolFile.Saved;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.runtime.Dictionaries;
import dev.bobbin.runtime.HostQuirks;
import java.io.IOException;
import java.util.Dictionary;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.Configuration;

/**
 * One pool's settings, for the time of one change, in the two places that hold them: Configuration Admin and a file.
 *
 * <p>Configuration Admin comes first, so that a change which it cannot store is stored nowhere. A change that then does
 * not reach the file is noted in the configuration. The next change writes it too: File Install reads the whole file
 * again after that, and would otherwise undo it.
 */
final class StoredSettings {
    /** Lists the keys whose values are not those in the file. It goes when File Install next reads the file. */
    private static final String UNSAVED_KEY = ".bobbin.unsaved";

    private final Configuration configuration;
    private final PoolFile file;
    private final Map<String, Object> raw;
    private final Map<String, Object> processed;
    private final Edit unsaved;

    /** {@code recipient} is the service that configuration plug-ins are told the properties are for. */
    StoredSettings(Configuration configuration, ServiceReference<?> recipient, PoolFile file) {
        this.configuration = configuration;
        this.file = file;
        Dictionary<String, Object> stored = configuration.getProperties();
        raw = stored == null ? new HashMap<>() : Dictionaries.toMap(stored);
        processed =
                stored == null ? new HashMap<>() : Dictionaries.toMap(configuration.getProcessedProperties(recipient));
        unsaved = Edit.restoring(
                Objects.toString(raw.remove(UNSAVED_KEY), "").lines().toList(), raw);
        file.properties().ifPresent(this::catchUpWith);
    }

    /** Returns the settings as the runtime would see them, after the configuration plug-ins. */
    Map<String, Object> current() {
        return processed;
    }

    /**
     * Stores a change.
     *
     * @param forFile what the file needs for it, which is everything if the file is new
     * @throws IOException if Configuration Admin cannot store it; nothing has changed then
     */
    Saved store(Edit edit, Edit forFile) throws IOException {
        Map<String, Object> properties = edit.applyTo(raw);
        file.newUri().ifPresent(uri -> properties.put(FILE_KEY, uri));
        whileWritable(() -> configuration.update(Dictionaries.of(properties)));

        Edit toSave = unsaved.followedBy(forFile);
        Saved saved = file.save(toSave);
        if (!saved.lasting() && file.newUri().isPresent()) {
            properties.remove(FILE_KEY);
        } else if (!saved.lasting() && properties.containsKey(FILE_KEY)) {
            properties.put(UNSAVED_KEY, String.join("\n", toSave.keys()));
        }
        try {
            // This also puts the change back if File Install has delivered the file's old content meanwhile.
            whileWritable(() -> configuration.updateIfDifferent(Dictionaries.of(properties)));
            return saved;
        } catch (IOException e) {
            return saved.lasting()
                    ? saved
                    : new Saved(false, saved.message() + " The next change may undo it (" + e + ").");
        }
    }

    /** Takes over what another process has saved in the file and File Install has not yet delivered. */
    private void catchUpWith(Map<String, Object> inFile) {
        Set<String> keys = new HashSet<>(raw.keySet());
        keys.addAll(inFile.keySet());
        for (String key : keys) {
            Object value = inFile.get(key);
            boolean ours = !PoolConfig.isHostKey(key) && !unsaved.touches(HostQuirks.canonicalKey(key));
            if (ours && !Objects.deepEquals(value, raw.get(key))) {
                raw.compute(key, (unused, old) -> value);
                processed.compute(key, (unused, old) -> value);
            }
        }
    }

    /** File Install marks the configuration of a read-only file, which may still be changed until the next restart. */
    private void whileWritable(Update update) throws IOException {
        boolean readOnly = configuration.getAttributes().contains(READ_ONLY);
        if (readOnly) {
            configuration.removeAttributes(READ_ONLY);
        }
        try {
            update.run();
        } finally {
            if (readOnly) {
                configuration.addAttributes(READ_ONLY);
            }
        }
    }

    private interface Update {
        void run() throws IOException;
    }
}
