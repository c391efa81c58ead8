package dev.bobbin.api;

import java.util.List;

/**
 * A plug-in and where it comes from.
 *
 * @param kind what it provides
 * @param name the word that selects it
 * @param bundle its bundle's symbolic name and version; empty where a pool runs on a stand-in for it
 * @param ranking its service ranking; the highest of a name is used
 * @param keys the settings it reads, without their prefix
 */
public record PartInfo(PartKind kind, String name, String bundle, int ranking, List<String> keys) {}
