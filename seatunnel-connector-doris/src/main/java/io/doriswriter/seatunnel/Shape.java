package io.doriswriter.seatunnel;

import io.doriswriter.DorisException;
import io.doriswriter.RowWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.PrimaryKey;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.jspecify.annotations.Nullable;

/** The fields that a table's rows hold, through schema changes and restores. */
final class Shape {
  private final CatalogTable source;
  private List<String> fields;
  private FieldValues values;
  private boolean changed;

  /** The names that changes have taken away since the last row. */
  private final Set<String> retired = new LinkedHashSet<>();

  /**
   * A CDC source resumes at its last row, so it repeats even the changes that a checkpoint has seen
   * through. These names have been given up once, and may be other columns' by now.
   */
  private final Set<String> replayedDrops = new HashSet<>();

  /**
   * After a restore the source describes its table as it is now, or as it was when the job began;
   * but a CDC source replays rows as they were at the checkpoint. This is the other candidate,
   * until a row decides.
   */
  private @Nullable List<String> other;

  Shape(CatalogTable source, @Nullable WriterState restored) {
    List<String> described = Arrays.asList(source.getSeaTunnelRowType().getFieldNames());
    this.source = source;
    if (restored != null) {
      retired.addAll(restored.retiredFields());
      replayedDrops.addAll(retired);
    }
    this.changed = restored != null && restored.wasReshaped();
    this.fields = restored != null && changed ? restored.fields() : described;
    this.values = new FieldValues(source.getSeaTunnelRowType(), fields);
    if (restored != null && !restored.fields().equals(described)) {
      this.other = changed ? described : restored.fields();
    }
  }

  List<String> fields() {
    return fields;
  }

  /** Those of the last row, or of the last checkpoint if no row has come since. */
  List<String> checkpointedFields() {
    return other == null || changed ? fields : other;
  }

  boolean wasChanged() {
    return changed;
  }

  /** Call it with each row. Returns whether that has changed the fields. */
  boolean settle(SeaTunnelRow row) {
    if (!retired.isEmpty()) {
      retired.clear();
      replayedDrops.clear();
    }
    List<String> candidate = other;
    if (candidate == null) {
      return false;
    }
    other = null;
    if (row.getArity() != fields.size() && row.getArity() == candidate.size()) {
      change(candidate);
      return true;
    }
    if (!changed && candidate.size() == fields.size() && candidate.containsAll(fields)) {
      throw new DorisException(
          "The source's fields were "
              + candidate
              + " at the checkpoint and are "
              + fields
              + " now, so the order of a replayed row cannot be told. "
              + "Restore the job with the old order, or start it anew.");
    }
    return false;
  }

  Set<String> retired() {
    return retired;
  }

  Set<String> replayedDrops() {
    return replayedDrops;
  }

  /** For a schema change, as opposed to a row that settles the shape. */
  void alter(List<String> next) {
    checkpointedFields().stream().filter(name -> !next.contains(name)).forEach(retired::add);
    change(next);
  }

  /**
   * Adopts the fields that a restored source announces. A transform that does not handle the event
   * passes on its input's fields, so the checkpoint's remain a candidate for the first row.
   */
  void restoreFields(List<String> announced) {
    List<String> checkpointed = checkpointedFields();
    change(announced);
    other = checkpointed.equals(announced) ? null : checkpointed;
  }

  private void change(List<String> next) {
    fields = next;
    values = new FieldValues(source.getSeaTunnelRowType(), next);
    changed = true;
    other = null;
  }

  /** Where a row has the source's primary key. Empty if it has none. */
  List<Integer> sourceKey() {
    PrimaryKey key = source.getTableSchema().getPrimaryKey();
    return key == null || !fields.containsAll(key.getColumnNames())
        ? Collections.emptyList()
        : key.getColumnNames().stream().map(fields::indexOf).collect(Collectors.toList());
  }

  /** Whether equal values of a field have equal hash codes, which arrays do not. */
  boolean isHashedByValue(int position) {
    SeaTunnelRowType type = source.getSeaTunnelRowType();
    int described = Arrays.asList(type.getFieldNames()).indexOf(fields.get(position));
    return described >= 0 && !type.getFieldType(described).getTypeClass().isArray();
  }

  RowWriter put(SeaTunnelRow row, RowWriter rows) {
    values.put(row, rows);
    return rows;
  }
}
