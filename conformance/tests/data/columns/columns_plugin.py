from tensordict_conformance.backends.reference import Reference


class Plugin(Reference):
    def build(self, kind, data, batch_size, **options):
        from columns import Columns

        source = super().build("dense", data, batch_size, **options)
        if kind == "dense":
            return source
        return Columns(dict(source.items()), source._batch_size, source._names, source._device)
