/** Reading of settings, shared by the API and the SPI. Not exported. */
@NullMarked
package dev.bobbin.api.internal;

import org.jspecify.annotations.NullMarked;
