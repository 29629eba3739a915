#include "catalog/respan.h"

namespace ddlport {
namespace {

class Respanner {
 public:
  Respanner(Span span, Arena& arena) : span_(span), arena_(arena) {}

  void operator()(Table& table) const {
    each(table.columns);
    each(table.constraints);
    table.forEachColumnReference(*this);
    (*this)(table.storage);
    each(table.properties);
    for (Clause& clause : table.clauses) clause.span = span_;
    table.commentSpan = table.partitionSpan = span_;
    if (table.buckets) table.buckets->span = span_;
    if (table.spread) table.spread->span = span_;
    if (table.ranges) table.ranges->span = span_;
    if (table.ranges) each(table.ranges->partitions);
  }

  void operator()(Name& name) const { name.span = span_; }
  void operator()(RangePartition& partition) const { partition.name.span = span_; }
  void operator()(Property& property) const { property.span = span_; }

  void operator()(TableName& name) const {
    for (Name* part : {&name.catalog, &name.schema, &name.table}) {
      if (!part->empty()) part->span = span_;
    }
  }

  void operator()(Column& column) const {
    column.name.span = column.commentSpan = column.notNullSpan = span_;
    column.type = respanned(column.type, span_, arena_);
    column.remarks = {};
    column.defaultValue = copyOf(column.defaultValue);
    column.clauses = copyOf(column.clauses);
  }

  void operator()(Constraint& constraint) const {
    constraint.span = constraint.name.span = span_;
    each(constraint.columns);
    (*this)(constraint.parent);
    each(constraint.parentColumns);
  }

  void operator()(Storage& storage) const {
    storage.span = storage.locationSpan = storage.server.span = span_;
    each(storage.serdeProperties);
    each(storage.options);
  }

  void operator()(change::Rename& rename) const { (*this)(rename.name); }
  void operator()(change::AddColumn& add) const { (*this)(add.column); }
  void operator()(change::ReplaceColumns& replace) const { each(replace.columns); }
  void operator()(change::AddConstraint& add) const { (*this)(add.constraint); }
  void operator()(change::AddRange& add) const { (*this)(add.partition); }
  void operator()(change::SetProperties& set) const { each(set.properties); }
  void operator()(change::SetStorage& set) const { (*this)(set.storage); }

  void operator()(change::EditColumn& edit) const {
    edit.newName.span = span_;
    if (edit.type) edit.type = respanned(*edit.type, span_, arena_);
    if (edit.defaultValue) edit.defaultValue = copyOf(*edit.defaultValue);
  }

  void operator()(change::SetBuckets& set) const {
    if (!set.buckets) return;
    set.buckets->span = span_;
    each(set.buckets->columns);
    for (auto& key : set.buckets->sort) key.first.span = span_;
  }

  void operator()(change::SetSpread& set) const {
    set.spread.span = span_;
    each(set.spread.columns);
  }

  // These leave no span in the table.
  void operator()(change::DropColumn& /*drop*/) const {}
  void operator()(change::DropConstraint& /*drop*/) const {}
  void operator()(change::SetComment& /*set*/) const {}
  void operator()(change::TouchPartition& /*touch*/) const {}
  void operator()(change::Unmodelled& /*other*/) const {}

 private:
  template <class Items>
  void each(Items& items) const {
    for (auto& item : items) (*this)(item);
  }

  [[nodiscard]] const Value* copyOf(const Value* value) const {
    if (value == nullptr) return nullptr;
    Value* copy = arena_.make(*value);
    copy->span = span_;
    return copy;
  }

  [[nodiscard]] const Clause* copyOf(const Clause* list) const {
    const Clause* first = nullptr;
    for (const Clause** link = &first; list != nullptr; list = list->next) {
      Clause* copy = arena_.make(*list);
      copy->span = span_;
      *link = copy;
      link = &copy->next;
    }
    return first;
  }

  Span span_;
  Arena& arena_;
};

}  // namespace

void respan(Table& table, Span span, Arena& arena) { Respanner{span, arena}(table); }

void respan(Change& change, Span span, Arena& arena) {
  change.span = span;
  std::visit(Respanner{span, arena}, change.what);
}

}  // namespace ddlport
