package dev.earmark.internal.store;

import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.model.CrfModel;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Model;
import dev.earmark.model.PhoneModel;
import dev.earmark.model.Provenance;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * How one kind of model is saved.
 *
 * @param name the value of the field "kind"
 * @param reader makes a model of a file's fields
 * @param writer gives the fields that are particular to the kind
 */
record ModelKind<M extends Model>(
    String name,
    Class<M> type,
    BiFunction<Json, Provenance, M> reader,
    Function<M, Map<String, Object>> writer) {
  static final List<ModelKind<?>> ALL =
      List.of(
          new ModelKind<>("hmm", HmmModel.class, HmmJson::read, HmmJson::write),
          new ModelKind<>("crf", CrfModel.class, CrfModelJson::read, CrfModelJson::write),
          new ModelKind<>("phones", PhoneModel.class, PhoneJson::read, PhoneJson::write));

  static ModelKind<?> named(Json field) {
    for (ModelKind<?> kind : ALL) {
      if (kind.name.equals(field.asString())) {
        return kind;
      }
    }
    throw field.fault(
        "must be one of %s; correct it",
        Suggestions.some(ALL.stream().map(ModelKind::name).toList()));
  }

  static ModelKind<?> of(Model model) {
    return ALL.stream().filter(kind -> kind.type.isInstance(model)).findFirst().orElseThrow();
  }

  Map<String, Object> write(Model model) {
    return writer.apply(type.cast(model));
  }
}
